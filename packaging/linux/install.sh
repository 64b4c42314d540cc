#!/bin/sh
# Adds Linreg to your application menu and opens .linreg files with it. Run it again if you move this folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/mime/packages" "$data/icons/hicolor/scalable/apps"
cp "$here/linreg.svg" "$data/icons/hicolor/scalable/apps/"
cp "$here/linreg.xml" "$data/mime/packages/"
# A desktop entry gives these characters a meaning of their own, even between quotes.
program=$(printf '%s' "$here/linreg-gui" | sed -e 's/\\/\\\\\\\\/g' -e 's/["`$]/\\\\&/g' -e 's/%/%%/g')
{
    grep -v '^Exec=' "$here/linreg.desktop"
    printf 'Exec="%s" %%f\n' "$program"
} >"$data/applications/linreg.desktop"
if command -v update-mime-database >/dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$data/applications"; fi
echo "Linreg is in your application menu."
