"""What exports need from Qt: pictures and PDF."""
