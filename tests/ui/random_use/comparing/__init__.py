"""What the screen, the saved project and the workbook say, against a fresh fit."""
