"""Real servers, real Redis, and clients for the tests."""
