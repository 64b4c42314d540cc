"""What the workbook reader can't tell, or would learn too late: sizes, stray cells, hidden rows, units."""
