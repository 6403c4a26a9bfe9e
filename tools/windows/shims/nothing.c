void *nothing(void) { return 0; }
