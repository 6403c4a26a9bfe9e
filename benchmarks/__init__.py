"""Speed and memory, measured beside a baseline. Linux only: memory is read from /proc."""
