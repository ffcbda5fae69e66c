version: "2"

linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, forbidigo, gocritic, intrange, nilerr, noctx, nolintlint, revive, unconvert, unparam, usetesting]
  settings:
    # Imports point down this list, never up: cmd, the clients, hub and its parts, protocol, room, game.
    depguard:
      rules:
        game:
          files: ["**/game/*.go", "**/game/bot/*.go", "**/game/deck/*.go", "!$test"]
          list-mode: strict
          allow: [embed$, errors$, math/rand/v2$, slices$, strings$, sync$, flipside/game$, flipside/game/deck$]
        list:
          files: ["**/game/deck/list/*.go", "!$test"]
          list-mode: lax
          allow: [flipside/game/deck$, flipside/internal/text$, flipside/internal/xlsx$, flipside/internal/reason$]
          deny: [{pkg: flipside, desc: the list reader knows only decks}, {pkg: os, desc: it is given bytes}]
        room:
          files: ["**/room/*.go", "!$test"]
          list-mode: strict
          allow: [cmp$, encoding/json$, errors$, fmt$, math/rand/v2$, slices$, strings$, time$, unicode/utf8$, flipside/game$, flipside/game/bot$, flipside/game/deck$, flipside/internal/reason$]
        api:
          files: ["**/hub/internal/api/*.go", "!$test"]
          list-mode: lax
          allow: [flipside/hub/internal/album$, flipside/hub/internal/archive$, flipside/hub/internal/class$, flipside/hub/internal/exhibition$, flipside/hub/internal/files$, flipside/hub/internal/frame$, flipside/hub/internal/health$, flipside/hub/internal/ledger$, flipside/hub/internal/lesson$, flipside/hub/internal/limit$, flipside/hub/internal/live$, flipside/hub/internal/markbook$, flipside/hub/internal/match$, flipside/hub/internal/monitor$, flipside/hub/internal/once$, flipside/hub/internal/picture$, flipside/hub/internal/public$, flipside/hub/internal/record$, flipside/hub/internal/redis$, flipside/hub/internal/refusal$, flipside/hub/internal/schema$, flipside/hub/internal/socket$, flipside/hub/internal/store$, flipside/hub/internal/upkeep$]
          deny: &upwards [{pkg: flipside/hub/internal, desc: imports point down the table in docs/architecture.md}]
        socket:
          files: ["**/hub/internal/socket/*.go", "!$test"]
          list-mode: lax
          allow: [flipside/hub/internal/frame$, flipside/hub/internal/health$, flipside/hub/internal/ledger$, flipside/hub/internal/lesson$, flipside/hub/internal/limit$, flipside/hub/internal/live$, flipside/hub/internal/monitor$, flipside/hub/internal/record$, flipside/hub/internal/redis$, flipside/hub/internal/refusal$, flipside/hub/internal/schema$, flipside/hub/internal/store$, flipside/hub/internal/upkeep$, flipside/hub/internal/wire$]
          deny: *upwards
        match:
          files: ["**/hub/internal/match/*.go", "!$test"]
          list-mode: lax
          allow: [flipside/hub/internal/class$, flipside/hub/internal/health$, flipside/hub/internal/ledger$, flipside/hub/internal/lesson$, flipside/hub/internal/limit$, flipside/hub/internal/live$, flipside/hub/internal/record$, flipside/hub/internal/redis$, flipside/hub/internal/refusal$, flipside/hub/internal/rounds$, flipside/hub/internal/schema$, flipside/hub/internal/store$]
          deny: *upwards
        results:
          files: ["**/hub/internal/results/*.go", "!$test"]
          list-mode: lax
          allow: [flipside/hub/internal/schema$, flipside/hub/internal/archive$, flipside/hub/internal/class$, flipside/hub/internal/ledger$, flipside/hub/internal/lesson$, flipside/hub/internal/public$, flipside/hub/internal/record$, flipside/hub/internal/store$]
          deny: *upwards
        public:
          files: ["**/hub/internal/public/*.go", "!$test"]
          list-mode: lax
          allow: [flipside/hub/internal/archive$, flipside/hub/internal/ledger$, flipside/hub/internal/redis$, flipside/hub/internal/store$]
          deny: *upwards
        operator:
          files: ["**/hub/internal/operator/*.go", "!$test"]
          list-mode: lax
          allow: [flipside/hub/internal/archive$, flipside/hub/internal/ledger$, flipside/hub/internal/schema$, flipside/hub/internal/store$, flipside/hub/internal/upkeep$]
          deny: *upwards
        upkeep:
          files: ["**/hub/internal/upkeep/*.go", "!$test"]
          list-mode: lax
          allow: [flipside/hub/internal/album$, flipside/hub/internal/class$, flipside/hub/internal/due$, flipside/hub/internal/ledger$, flipside/hub/internal/lesson$, flipside/hub/internal/live$, flipside/hub/internal/redis$, flipside/hub/internal/schema$, flipside/hub/internal/store$]
          deny: *upwards
        lesson:
          files: ["**/hub/internal/lesson/*.go", "!$test"]
          list-mode: lax
          allow: [flipside/hub/internal/class$, flipside/hub/internal/ledger$, flipside/hub/internal/limit$, flipside/hub/internal/live$, flipside/hub/internal/record$, flipside/hub/internal/redis$, flipside/hub/internal/refusal$, flipside/hub/internal/rounds$, flipside/hub/internal/schema$, flipside/hub/internal/store$]
          deny: *upwards
        markbook:
          files: ["**/hub/internal/markbook/*.go", "!$test"]
          list-mode: lax
          allow: [flipside/hub/internal/class$]
          deny: *upwards
        class:
          files: ["**/hub/internal/class/*.go", "!$test"]
          list-mode: strict
          allow: [cmp$, errors$, hash/fnv$, maps$, math/rand/v2$, slices$, strconv$, strings$, flipside/game, flipside/room$, flipside/hub/protocol$, flipside/internal/text$, flipside/internal/reason$]
        live:
          files: ["**/hub/internal/live/*.go", "!$test"]
          list-mode: lax
          allow: [flipside/hub/internal/frame$, flipside/hub/internal/health$, flipside/hub/internal/monitor$, flipside/hub/internal/record$, flipside/hub/internal/redis$, flipside/hub/internal/schema$, flipside/hub/internal/store$]
          deny: *upwards
        health:
          files: ["**/hub/internal/health/*.go", "!$test"]
          list-mode: lax
          allow: [flipside/hub/internal/limit$, flipside/hub/internal/monitor$, flipside/hub/internal/redis$, flipside/hub/internal/refusal$, flipside/hub/internal/store$]
          deny: *upwards
        monitor:
          files: ["**/hub/internal/monitor/*.go", "!$test"]
          list-mode: lax
          allow: [flipside/hub/internal/limit$, flipside/hub/internal/redis$, flipside/hub/internal/refusal$]
          deny: *upwards
        refusal:
          files: ["**/hub/internal/refusal/*.go", "!$test"]
          list-mode: lax
          allow: [flipside/hub/internal/class$, flipside/hub/internal/files$, flipside/hub/internal/ledger$, flipside/hub/internal/limit$, flipside/hub/internal/picture$, flipside/hub/internal/record$, flipside/hub/internal/redis$, flipside/hub/internal/store$]
          deny: *upwards
        archive:
          files: ["**/hub/internal/archive/*.go", "!$test"]
          list-mode: lax
          allow: [flipside/hub/internal/due$, flipside/hub/internal/files$, flipside/hub/internal/record$, flipside/hub/internal/redis$, flipside/hub/internal/schema$, flipside/hub/internal/store$]
          deny: *upwards
        album:
          files: ["**/hub/internal/album/*.go", "!$test"]
          list-mode: lax
          allow: [flipside/hub/internal/files$, flipside/hub/internal/ledger$, flipside/hub/internal/redis$, flipside/hub/internal/schema$]
          deny: *upwards
        ledger:
          files: ["**/hub/internal/ledger/*.go", "!$test"]
          list-mode: lax
          allow: [flipside/hub/internal/class$, flipside/hub/internal/record$, flipside/hub/internal/redis$, flipside/hub/internal/schema$, flipside/hub/internal/store$]
          deny: *upwards
        store:
          files: ["**/hub/internal/store/*.go", "!$test"]
          list-mode: lax
          allow: [flipside/hub/internal/class$, flipside/hub/internal/due$, flipside/hub/internal/record$, flipside/hub/internal/redis$, flipside/hub/internal/schema$]
          deny: *upwards
        once:
          files: ["**/hub/internal/once/*.go", "!$test"]
          list-mode: lax
          allow: [flipside/hub/internal/redis$, flipside/hub/internal/schema$]
          deny: *upwards
        due:
          files: ["**/hub/internal/due/*.go", "!$test"]
          list-mode: lax
          allow: [flipside/hub/internal/redis$, flipside/hub/internal/schema$]
          deny: *upwards
        rounds:
          files: ["**/hub/internal/rounds/*.go", "!$test"]
          list-mode: lax
          allow: [flipside/hub/internal/redis$]
          deny: *upwards
        redis:
          files: ["**/hub/internal/redis/*.go", "!$test"]
          list-mode: lax
          allow: [flipside/hub/internal/direct$, flipside/hub/internal/embedded$, flipside/hub/internal/schema$]
          deny: *upwards
        folder:
          files: ["**/hub/internal/folder/*.go", "!$test"]
          list-mode: lax
          allow: [flipside/hub/internal/embedded$, flipside/hub/internal/files$, flipside/hub/internal/disk$]
          deny: *upwards
        onDisk:
          files: ["**/hub/internal/{embedded,files}/*.go", "!$test"]
          list-mode: lax
          allow: [flipside/hub/internal/disk$]
          deny: *upwards
        wire:
          files: ["**/hub/internal/wire/*.go", "!$test"]
          list-mode: lax
          allow: [flipside/hub/internal/direct$]
          deny: *upwards
        bottom:
          files: ["**/hub/internal/{exhibition,picture,schema,record,disk,limit,frame,direct}/*.go", "!$test"]
          deny: *upwards
        wall:
          files: ["$all", "!**/hub/internal/redis/**", "!**/internal/rig/redis.go", "!**/embedded_test.go"]
          deny: [{pkg: github.com/redis, desc: whatever sees its types is slow to compile; use hub/internal/redis}]
        protocol:
          files: ["**/hub/protocol/*.go", "!$test"]
          list-mode: strict
          allow: [flipside/internal/reason$, flipside/game, flipside/room$]
        hub:
          files: ["**/hub/**", "!$test"]
          deny: [{pkg: flipside/client, desc: imports point down}]
        clients:
          files: ["**/client/**", "!$test"]
          list-mode: lax
          allow: [flipside/hub/protocol$]
          deny: [{pkg: flipside/hub, desc: a client imports only the protocol}]
        product:
          files: ["$all", "!$test", "!**/internal/rig/**", "!**/storetest/**"]
          deny:
            - {pkg: flipside/internal/rig, desc: only tests use the rig}
            - {pkg: flipside/hub/internal/store/storetest, desc: only tests use it}
    # This applies to game, room and class alone: see the exclusions.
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
      - {linters: [forbidigo], path-except: "^(game|room|hub/internal/class)/"}
      - {linters: [forbidigo], path: _test\.go}

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
