"""What the course needs but does not teach: checks, speed, progress bars and files."""
