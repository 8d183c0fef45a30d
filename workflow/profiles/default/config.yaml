cores: all
# A killed job starts again without being asked; training then resumes from its checkpoint.
rerun-incomplete: true
