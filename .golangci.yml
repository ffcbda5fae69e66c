version: "2"

linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, forbidigo, gocritic, intrange, nilerr, noctx, nolintlint, revive, unconvert, unparam, usetesting]
  settings:
    # Imports point down this list, never up: cmd, the clients, hub, protocol, store, room, game.
    depguard:
      rules:
        game:
          files: ["**/game/*.go", "**/game/bot/*.go", "**/game/deck/*.go", "!$test"]
          list-mode: strict
          allow: [embed$, errors$, math/rand/v2$, slices$, strings$, sync$, flipside/game$, flipside/game/deck$]
        list:
          files: ["**/game/deck/list/*.go", "!$test"]
          list-mode: lax
          allow: [flipside/game/deck$, flipside/internal/text$]
          deny: [{pkg: flipside, desc: the list reader knows only decks}, {pkg: os, desc: it is given bytes}]
        room:
          files: ["**/room/*.go", "!$test"]
          list-mode: strict
          allow: [encoding/json$, errors$, fmt$, math/rand/v2$, slices$, strings$, time$, unicode/utf8$, flipside/game$, flipside/game/bot$, flipside/game/deck$]
        store:
          files: ["**/hub/internal/store/*.go", "!$test"]
          list-mode: lax
          allow: [flipside/game, flipside/room$]
          deny: [{pkg: flipside, desc: the store knows only rooms and games}]
        protocol:
          files: ["**/hub/protocol/*.go", "!$test"]
          list-mode: strict
          allow: [flipside/game, flipside/room$]
        hub:
          files: ["**/hub/*.go", "!$test"]
          deny:
            - {pkg: flipside/client, desc: imports point down}
            - {pkg: github.com/redis, desc: every key and script is in the store}
        clients:
          files: ["**/client/**", "!$test"]
          list-mode: lax
          allow: [flipside/hub/protocol$]
          deny: [{pkg: flipside/hub, desc: a client imports only the protocol}]
        product:
          files: ["$all", "!$test", "!**/internal/rig/**"]
          deny: [{pkg: flipside/internal/rig, desc: only tests use the rig}]
    # This applies to game and room alone: see the exclusions.
    forbidigo:
      analyze-types: true
      forbid:
        - {pattern: '^time\.(Now|Since|Until|Sleep|After|AfterFunc|Tick|NewTimer|NewTicker)$', msg: the time is passed in}
        - {pattern: '^rand\.(N|Int|Uint|Float|Perm|Shuffle|Norm|Exp)\w*$', msg: randomness is passed in}
        - {pattern: '^(fmt\.(Print|Scan)\w*|print|println)$', msg: there is no I/O here}
    revive:
      enable-default-rules: true
  exclusions:
    presets: [std-error-handling]
    rules:
      - {linters: [forbidigo], path-except: "^(game|room)/"}
      - {linters: [forbidigo], path: _test\.go}

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
