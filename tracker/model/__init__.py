"""The Qt objects that hold the current fight and signal what changed."""
