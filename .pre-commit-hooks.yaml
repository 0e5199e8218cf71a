# Both hooks lint every module and take no file names, because an edit in one
# package can cause a finding in another. They run on every commit, because
# pre-commit shows no hook a deleted file. They are built with the go on PATH,
# because a binary built with an older Go cannot analyse for a newer one.
- id: errclasslint
  name: errclasslint
  description: Report error classifiers that send network failures the wrong way.
  entry: errclasslint
  language: golang
  language_version: system
  files: (\.go|(^|/)go\.(mod|sum|work))$
  always_run: true
  pass_filenames: false
  require_serial: true

- id: errclasslint-fix
  name: errclasslint -fix
  description: Apply errclasslint's safe fixes, and report the findings that remain.
  entry: errclasslint -fix
  language: golang
  language_version: system
  files: (\.go|(^|/)go\.(mod|sum|work))$
  always_run: true
  pass_filenames: false
  require_serial: true
