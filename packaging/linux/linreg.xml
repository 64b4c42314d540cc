<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-linreg">
    <comment>Linreg project</comment>
    <comment xml:lang="ja">Linreg プロジェクト</comment>
    <sub-class-of type="application/zip"/>
    <icon name="linreg"/>
    <glob pattern="*.linreg"/>
  </mime-type>
</mime-info>
