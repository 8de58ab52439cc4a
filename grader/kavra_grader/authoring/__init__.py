"""What an author starts from: new files, and the schema for their editor."""
