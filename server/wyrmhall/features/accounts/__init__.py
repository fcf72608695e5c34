"""Who a user is: guests, registered people and bot accounts."""
