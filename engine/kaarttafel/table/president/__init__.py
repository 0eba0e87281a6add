"""What the screens of Presidenten share."""
