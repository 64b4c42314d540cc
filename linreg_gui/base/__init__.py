"""What every layer needs: notices, progress, translation, atomic writes, memory."""
