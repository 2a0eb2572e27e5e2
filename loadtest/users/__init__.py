"""What Locust's users are made of."""
