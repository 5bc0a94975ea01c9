"""Views turned into Discord messages and pictures, and their delivery."""
