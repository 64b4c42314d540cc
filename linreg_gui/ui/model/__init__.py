"""What does the model say, and can I trust it?"""
