"""What vectors and lexicons share: matching words, and the relations between them."""
