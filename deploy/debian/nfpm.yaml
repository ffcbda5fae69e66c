# deploy/release sets the variables.
name: flipside
version: ${VERSION}
arch: ${ARCH}
section: games
maintainer: flipside
license: MIT
description: |
  The matching game as a multiplayer server
  Turn two cards and keep the pair, with friends or a class, in any browser.
depends: [passwd]
contents:
  - {src: "${BUILT}/flipside", dst: /usr/bin/flipside, expand: true, file_info: {mode: 0755}}
  - {src: deploy/debian/flipside*, dst: /lib/systemd/system/, file_info: {mode: 0644}}
  - {src: deploy/debian/default, dst: /etc/default/flipside, type: config|noreplace, file_info: {mode: 0600}}
  - {src: LICENSE, dst: /usr/share/doc/flipside/copyright}
  - {src: README.md, dst: /usr/share/doc/flipside/README.md}
  - {src: "${BUILT}/docs", dst: /usr/share/doc/flipside/docs, expand: true, type: tree}
scripts:
  postinstall: deploy/debian/postinst
  preremove: deploy/debian/prerm
