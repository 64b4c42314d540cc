; The Windows installer. `installer.py` defines BUNDLE, OUT, ICON, VERSION and TARGET.
Target ${TARGET}
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true
Name "Linreg"
OutFile "${OUT}"
; A folder of its own, apart from the settings and autosaves in $LOCALAPPDATA\Linreg.
InstallDir "$LOCALAPPDATA\Programs\Linreg"

!include MUI2.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\linreg-gui.exe"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Japanese
LangString Running ${LANG_ENGLISH} "Linreg is still open. Close it, and try again."
LangString Running ${LANG_JAPANESE} "Linregが起動しています。終了してから、もう一度お試しください。"
LangString Project ${LANG_ENGLISH} "Linreg project"
LangString Project ${LANG_JAPANESE} "Linregプロジェクト"

!define CLASSES "Software\Classes"
!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\Linreg"

; Only what an installer has put there, and nothing while the app is open.
!macro RemoveProgram
  again:
  Delete "$INSTDIR\linreg-gui.exe"
  Delete "$INSTDIR\linreg.exe"
  IfFileExists "$INSTDIR\linreg*.exe" 0 +3
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDRETRY again
    Abort
  RMDir /r "$INSTDIR\_internal"
  RMDir /r "$INSTDIR\licences"
!macroend

!macro TellTheShell
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  ; NSIS on Windows finds the folder by the last backslash. Elsewhere it takes either slash.
  File /r "${BUNDLE}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  SetOutPath "$DOCUMENTS"
  CreateShortcut "$SMPROGRAMS\Linreg.lnk" "$INSTDIR\linreg-gui.exe"

  WriteRegStr HKCU "${CLASSES}\.linreg" "" "Linreg.Project"
  WriteRegStr HKCU "${CLASSES}\Linreg.Project" "" "$(Project)"
  WriteRegStr HKCU "${CLASSES}\Linreg.Project\DefaultIcon" "" "$INSTDIR\linreg-gui.exe,0"
  WriteRegStr HKCU "${CLASSES}\Linreg.Project\shell\open\command" "" '"$INSTDIR\linreg-gui.exe" "%1"'
  WriteRegStr HKCU "${UNINSTALL}" "DisplayName" "Linreg"
  WriteRegStr HKCU "${UNINSTALL}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL}" "DisplayIcon" "$INSTDIR\linreg-gui.exe,0"
  WriteRegStr HKCU "${UNINSTALL}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL}" "NoModify" 1
  WriteRegDWORD HKCU "${UNINSTALL}" "NoRepair" 1
  !insertmacro TellTheShell
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Linreg.lnk"
  DeleteRegKey HKCU "${CLASSES}\.linreg"
  DeleteRegKey HKCU "${CLASSES}\Linreg.Project"
  DeleteRegKey HKCU "${UNINSTALL}"
  !insertmacro TellTheShell
SectionEnd
