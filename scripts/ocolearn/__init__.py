"""Studies and reports for ocolearn. The learners themselves are in libocolearn."""
