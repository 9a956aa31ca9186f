"""The pages and routes."""
