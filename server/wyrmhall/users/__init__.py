"""What every feature may know of users: who they are, and what they are called."""
