openapi: 3.0.3
info:
  title: flipside
  version: "1"
  description: Later releases may add fields and routes. Times are Unix milliseconds. If the site has a sub-path, every path lies below it.
paths:
  /healthz:
    get:
      summary: The process runs
      responses:
        "200": {description: Done}
        default: {$ref: "#/components/responses/Error"}
  /readyz:
    get:
      summary: The node should be sent players. It is 503 while stopping, or without Redis
      responses:
        "200": {description: Done}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/server:
    get:
      summary: How this server is set up, and its built-in decks
      parameters:
        - {name: origin, in: query, description: "A page's origin, to learn whether its sockets are refused", schema: {type: string}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Server"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/openapi.yaml:
    get:
      summary: This file, as the node's own release has it
      responses:
        "200": {description: Done, content: {application/yaml: {schema: {type: string}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/players:
    post:
      summary: Register a player
      parameters: [{$ref: "#/components/parameters/idempotencyKey"}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Naming"}}}}
      responses:
        "201": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Identity"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/players/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      summary: A player's totals, within 5 s of a game's end
      description: With that player's own token, `recent` has all of their latest 50 games. Otherwise it has those of them that are public
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Profile"}}}}
        default: {$ref: "#/components/responses/Error"}
    patch:
      summary: Rename yourself
      security: [{token: []}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Naming"}}}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Profile"}}}}
        default: {$ref: "#/components/responses/Error"}
    delete:
      summary: Delete yourself. You give up your seats, and your name goes from every room
      parameters:
        - {name: things, in: query, description: Whether the decks and classes that you made go too, schema: {type: boolean, default: false}}
      security: [{token: []}]
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/me:
    get:
      summary: You, and your decks, classes and rooms
      security: [{token: []}]
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Me"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/me/data:
    get:
      summary: All that is stored about you, as `flipside show` prints it. It has no secret, and no card that is hidden
      security: [{token: []}]
      responses:
        "200":
          description: A field for each kind of thing that a player can own or appear in
          content:
            application/json:
              schema:
                type: object
                required: [player, scores, decks, classes, joined, rooms]
                additionalProperties: false
                properties:
                  player: {type: object, description: "The id, the name, and the kind and last use of each secret"}
                  scores: {type: object, description: "The profile with the latest 100 games, and the places on leaderboards"}
                  decks: {type: array, items: {type: object}, description: "Each in its latest version, with the ids of the others"}
                  classes: {type: array, items: {$ref: "#/components/schemas/Class"}, description: "Those that you teach, without their pupils"}
                  joined: {type: array, items: {type: object}, description: "What each class holds about you as its pupil"}
                  rooms: {type: array, items: {type: object}, description: "Each room that names you, and the code of any other on your list"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/me/lists:
    post:
      summary: Add to your lists what a client has remembered by itself. What is gone or somebody else's is passed over
      security: [{token: []}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Lists"}}}}
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/me/keys:
    post:
      summary: Make a key, which gets you a token on another device
      security: [{token: []}]
      parameters: [{$ref: "#/components/parameters/idempotencyKey"}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/KeyOptions"}}}}
      responses:
        "201": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Key"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/me/passphrase:
    post:
      summary: Give the server's passphrase. Until then, making anything gets 403 passphrase_needed
      security: [{token: []}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Passphrase"}}}}
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/tokens:
    post:
      summary: Get another token for a player. A wrong key gets 403 bad_key
      parameters: [{$ref: "#/components/parameters/idempotencyKey"}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/SignIn"}}}}
      responses:
        "201": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Identity"}}}}
        default: {$ref: "#/components/responses/Error"}
    delete:
      summary: Sign out, which ends this token and this browser's cookie
      parameters:
        - {name: others, in: query, description: "End every other token and cookie instead, and every key", schema: {type: boolean, default: false}}
      security: [{token: []}]
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/cookie:
    post:
      summary: Have the browser keep an HttpOnly cookie, which is good only for a new token
      security: [{token: []}]
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Error"}
    delete:
      summary: Take a player who has been deleted out of the browser's cookie
      parameters:
        - {name: player, in: query, schema: {type: string}}
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/rooms:
    get:
      summary: The newest 50 rooms in play that are marked public, less those whose deck has pictures. A private server lists none
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Rooms"}}}}
        default: {$ref: "#/components/responses/Error"}
    post:
      summary: Open a room. It takes no seat
      security: [{token: []}]
      parameters: [{$ref: "#/components/parameters/idempotencyKey"}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Options"}}}}
      responses:
        "201": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Assignment"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/rooms/{code}:
    parameters: [{$ref: "#/components/parameters/code"}]
    get:
      summary: A room as it stands
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Room"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/codes/{code}:
    parameters: [{$ref: "#/components/parameters/code"}]
    get:
      summary: What a code leads to, a room or a class
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Destination"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/rooms/{code}/ws:
    parameters: [{$ref: "#/components/parameters/code"}]
    get:
      summary: The room's WebSocket. See protocol.md
      responses:
        "101": {description: Done}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/match:
    post:
      summary: Be assigned a two-seat room, with a seat held for 10 s
      security: [{token: []}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Search"}}}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Assignment"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/queues:
    get:
      summary: The built-in decks on which somebody is waiting for a quick match
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Queues"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/exhibition:
    get:
      summary: A whole game between two bots, for a screen with nothing else to show. It is in no room, and is not kept
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Exhibition"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/games/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      summary: A game's review. It is 404 until the game is over
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Review"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/leaderboards/{board}:
    get:
      summary: The first 25 of a week, by public games. It is 404 on a private server
      parameters:
        - {name: board, in: path, required: true, schema: {type: string, enum: [solo, match]}}
        - {name: week, in: query, schema: {type: string, enum: [this, last], default: this}}
        - {name: player, in: query, description: Whose standing to give as you, schema: {type: string}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Leaderboard"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/decks:
    post:
      summary: Save a list or some pairs as a deck, or as an edit of one of yours
      security: [{token: []}]
      parameters:
        - {$ref: "#/components/parameters/idempotencyKey"}
        - {$ref: "#/components/parameters/name"}
        - {$ref: "#/components/parameters/heading"}
        - {$ref: "#/components/parameters/columns"}
        - {$ref: "#/components/parameters/sheet"}
        - {$ref: "#/components/parameters/encoding"}
        - {$ref: "#/components/parameters/separator"}
      requestBody: {$ref: "#/components/requestBodies/List"}
      responses:
        "201": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/ReadList"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/decks/preview:
    post:
      summary: Read a list, and save nothing
      security: [{token: []}]
      parameters:
        - {name: part, in: query, description: "The list is to be added to others, so one pair is enough", schema: {type: boolean}}
        - {$ref: "#/components/parameters/name"}
        - {$ref: "#/components/parameters/heading"}
        - {$ref: "#/components/parameters/columns"}
        - {$ref: "#/components/parameters/sheet"}
        - {$ref: "#/components/parameters/encoding"}
        - {$ref: "#/components/parameters/separator"}
      requestBody: {$ref: "#/components/requestBodies/List"}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/ReadList"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/decks/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      summary: A saved deck, or a built-in one by its name
      parameters: [{$ref: "#/components/parameters/lang"}]
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Deck"}}}}
        default: {$ref: "#/components/responses/Error"}
    delete:
      summary: Delete a deck that you made, with its edits, and the pictures that no other deck has
      security: [{token: []}]
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/decks/{id}/pairs.csv:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      summary: A deck's pairs, as a list that reads back the same
      parameters: [{name: latest, in: query, description: Gives those of its latest edit, schema: {type: boolean}}]
      responses:
        "200": {description: Done, content: {text/csv: {}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/pictures:
    post:
      summary: Send a picture for a deck. It lasts 30 days unless one takes it up
      security: [{token: []}]
      parameters: [{$ref: "#/components/parameters/idempotencyKey"}]
      requestBody: {description: "A JPEG, PNG, WebP or GIF", content: {"*/*": {schema: {type: string, format: binary}}}}
      responses:
        "201": {description: Done, content: {application/json: {schema: {type: object, required: [id], properties: {id: {type: string}}}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/pictures/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      summary: A picture, upright and at most 640 pixels on a side
      responses:
        "200": {description: Done, content: {image/jpeg: {}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/classes:
    post:
      summary: Start a class, as its teacher
      security: [{token: []}]
      parameters: [{$ref: "#/components/parameters/idempotencyKey"}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/ClassOptions"}}}}
      responses:
        "201": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Class"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/classes/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      summary: A class. Wherever a path has a class's id, its code will do
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Class"}}}}
        default: {$ref: "#/components/responses/Error"}
    patch:
      summary: Start, pause, end or change a class, as its teacher. What is left out stays as it is
      security: [{token: []}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/ClassOptions"}}}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Class"}}}}
        default: {$ref: "#/components/responses/Error"}
    delete:
      summary: End a class's games, and delete it with its results, as its teacher
      security: [{token: []}]
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/classes/{id}/pupils:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      summary: Which of some players are in a class, and by what names
      parameters:
        - {name: players, in: query, description: "Up to 50 ids, with commas between them", schema: {type: string}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Roster"}}}}
        default: {$ref: "#/components/responses/Error"}
    post:
      summary: Come to a class, or say that you are still there. The name counts only the first time
      security: [{token: []}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Arrival"}}}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Attendance"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/classes/{id}/pupils/{player}:
    parameters: [{$ref: "#/components/parameters/id"}, {name: player, in: path, required: true, schema: {type: string}}]
    get:
      summary: A pupil's totals in the latest lesson, with no rank, for them and their teacher
      security: [{token: []}]
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Pupil"}}}}
        default: {$ref: "#/components/responses/Error"}
    patch:
      summary: Rename a pupil in this class, as its teacher
      security: [{token: []}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Naming"}}}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Attendee"}}}}
        default: {$ref: "#/components/responses/Error"}
    delete:
      summary: Take a pupil and their results out of a class, and keep them out, as its teacher
      security: [{token: []}]
      responses:
        "204": {description: Done}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/classes/{id}/pupils/{player}/merge:
    parameters: [{$ref: "#/components/parameters/id"}, {name: player, in: path, required: true, schema: {type: string}}]
    post:
      summary: Say that a pupil is the same as another, as the teacher. It can't be undone
      security: [{token: []}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Merge"}}}}
      responses:
        "200": {description: The pupil that both now are, content: {application/json: {schema: {$ref: "#/components/schemas/Attendee"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/classes/{id}/board:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      summary: What a teacher shows to the whole class
      parameters: [{$ref: "#/components/parameters/seen"}]
      security: [{token: []}]
      responses:
        "204": {description: Nothing has changed}
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/ClassBoard"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/classes/{id}/report:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      summary: A class's matches and results, for its teacher
      parameters: [{$ref: "#/components/parameters/lesson"}, {$ref: "#/components/parameters/seen"}]
      security: [{token: []}]
      responses:
        "204": {description: Nothing has changed}
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/ClassReport"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/classes/{id}/results.csv:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      summary: A class's results as CSV, for its teacher. Those who have no game come last, with no rank
      parameters: [{$ref: "#/components/parameters/lesson"}, {$ref: "#/components/parameters/lang"}]
      security: [{token: []}]
      responses:
        "200": {description: Done, content: {text/csv: {}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/classes/{id}/results.xlsx:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      summary: A class's results as a workbook, by lesson and by word, for its teacher
      parameters:
        - {$ref: "#/components/parameters/lesson"}
        - {$ref: "#/components/parameters/lang"}
        - {name: offset, in: query, description: "The minutes by which your clock is ahead of UTC, for each lesson's date", schema: {type: integer, minimum: -840, maximum: 840, default: 0}}
      security: [{token: []}]
      responses:
        "200": {description: Done, content: {application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}}}
        default: {$ref: "#/components/responses/Error"}
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  parameters:
    lesson: {name: lesson, in: query, description: "A lesson's number, or latest. The default is all of them", schema: {type: string}}
    idempotencyKey: {name: Idempotency-Key, in: header, description: "A random text. For 10 minutes, the same request with it gets the same thing, and makes no second one", schema: {type: string, maxLength: 255}}
    seen: {name: seen, in: query, description: The version of the answer that you have, schema: {type: string}}
    id: {name: id, in: path, required: true, schema: {type: string}}
    lang: {name: lang, in: query, description: "A language, such as de-AT. The default is English", schema: {type: string}}
    code: {name: code, in: path, required: true, schema: {type: string}}
    name: {name: name, in: query, schema: {type: string}}
    heading: {name: heading, in: query, schema: {type: boolean}}
    columns: {name: columns, in: query, schema: {type: string}}
    sheet: {name: sheet, in: query, schema: {type: string}}
    encoding: {name: encoding, in: query, schema: {type: string}}
    separator: {name: separator, in: query, schema: {type: string}}
  requestBodies:
    List:
      description: JSON, or with any other content type the file itself, and the other fields in the query
      content:
        application/json: {schema: {$ref: "#/components/schemas/PastedList"}}
        "*/*": {schema: {type: string, format: binary}}
  responses:
    Error: {description: Refused or failed, content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}}
  schemas:
    Error:
      type: object
      required: [code, message]
      properties:
        code: {type: string}
        message: {type: string}
        reason: {$ref: "#/components/schemas/Reason"}
        retryAfter: {type: integer}
    Naming:
      type: object
      description: 1 to 24 characters, as people count them
      required: [name]
      properties:
        name: {type: string}
    Identity:
      type: object
      required: [id, name, token]
      properties:
        id: {type: string}
        name: {type: string}
        token: {type: string}
    Me:
      type: object
      description: rooms are those that you have a seat in or are awaited in, and the kept ones that you have sat in
      required: [id, name, decks, classes, rooms, hasKey]
      properties:
        id: {type: string}
        name: {type: string}
        decks: {type: array, items: {$ref: "#/components/schemas/MyDeck"}}
        classes: {type: array, items: {$ref: "#/components/schemas/MyClass"}}
        joined: {description: The classes in which you are a pupil, type: array, items: {$ref: "#/components/schemas/MyClass"}}
        rooms: {type: array, items: {$ref: "#/components/schemas/Room"}}
        hasKey: {type: boolean}
    MyDeck:
      type: object
      description: An adopted deck came from Lists, and has no known maker
      required: [id, name, pairs]
      properties:
        id: {type: string}
        name: {type: string}
        pairs: {type: integer}
        playable: {description: "The most pairs that a game can have, if some share a face", type: integer}
        adopted: {type: boolean}
    MyClass:
      type: object
      required: [id, deckName, made]
      properties:
        id: {type: string}
        name: {type: string}
        deckName: {type: string}
        made: {type: integer}
    Lists:
      type: object
      properties:
        decks: {type: array, maxItems: 100, items: {type: string}}
        classes: {type: array, maxItems: 100, items: {type: string}}
        rooms: {type: array, maxItems: 100, items: {type: string}}
    KeyOptions:
      type: object
      description: A short key has 8 characters, and works once within 10 minutes. Any other works until you sign out of all other devices
      properties:
        short: {type: boolean}
    Key:
      type: object
      required: [key]
      properties:
        key: {type: string}
    SignIn:
      type: object
      description: One of the two. A short key can be in any case, with spaces or dashes
      properties:
        key: {type: string}
        cookie: {type: boolean}
    Server:
      type: object
      description: lanUrl is told only to callers on the same machine
      required: [version, private, decks]
      properties:
        version: {type: string}
        private: {type: boolean}
        passphrase: {description: One is needed to make anything, type: boolean}
        publicUrl: {type: string}
        lanUrl: {type: string}
        originRefused: {type: boolean}
        remembered: {type: boolean, description: The request came with the cookie}
        decks: {type: array, items: {$ref: "#/components/schemas/DeckSummary"}}
    DeckSummary:
      type: object
      required: [id, name, pairs, picture]
      properties:
        id: {type: string}
        name: {type: string}
        pairs: {type: integer}
        picture: {type: string}
        sample: {description: Three of its pictures, type: array, items: {type: string}}
    Options:
      type: object
      description: rows × cols must be even. turnSeconds is 0 for no clock, and defaults to 30 in a public room. Bots take the last seats
      properties:
        seats: {type: integer, minimum: 1, maximum: 6, default: 2}
        rows: {type: integer, minimum: 2, maximum: 10, default: 4}
        cols: {type: integer, minimum: 2, maximum: 10, default: 5}
        turnSeconds: {type: integer, minimum: 0, maximum: 86400}
        public: {type: boolean}
        deck: {type: string}
        bots: {type: array, items: {type: string, enum: [easy, medium, hard, perfect]}}
        team: {type: boolean, description: Everybody plays against the board}
        open: {type: boolean, description: The cards lie face up}
    Search:
      type: object
      description: Callers meet if they name the same deck, or the same class
      properties:
        deck: {type: string}
        class: {type: string}
        opponent: {description: "Whether a pupil would play their last one again. With none they would, after 20 s", type: string, enum: [new, any]}
    Assignment:
      type: object
      required: [code]
      properties:
        code: {type: string}
        last: {description: "A pupil's last opponent, while both are waiting", type: string}
        lastAsks: {description: That one would play them again, type: boolean}
    Reason:
      type: object
      description: What a message or a note says, for a client that says it in another language. See protocol.md
      required: [code]
      properties:
        code: {type: string}
        params: {type: object}
        place: {type: string, enum: [line, row, item, pair]}
        lines: {type: array, items: {type: integer}}
        more: {type: integer}
    Passphrase:
      type: object
      required: [passphrase]
      properties:
        passphrase: {type: string}
    Destination:
      type: object
      properties:
        room: {description: A room's code, type: string}
        class: {description: A class's id, type: string}
    Rooms:
      type: object
      required: [rooms]
      properties:
        rooms: {type: array, items: {$ref: "#/components/schemas/Room"}}
    Room:
      type: object
      description: See protocol.md. Only the public list has watchers
      required: [code, game, round, phase, deck, rows, cols, step, turn, deadline, grid, owners, miss, players, winners]
      properties:
        code: {type: string}
        game: {type: string}
        round: {type: integer}
        phase: {type: string, enum: [waiting, playing, over]}
        deck: {type: string}
        rows: {type: integer}
        cols: {type: integer}
        step: {type: integer}
        turn: {type: integer, nullable: true}
        deadline: {type: integer, nullable: true}
        grid: {type: array, items: {type: string, nullable: true}}
        owners: {type: array, items: {type: integer, nullable: true}}
        miss: {allOf: [{$ref: "#/components/schemas/Miss"}], nullable: true}
        players: {type: array, items: {allOf: [{$ref: "#/components/schemas/Player"}], nullable: true}}
        winners: {type: array, items: {type: integer}, nullable: true}
        turnSeconds: {type: integer}
        public: {type: boolean}
        matched: {type: boolean}
        class: {type: string}
        left: {type: array, items: {$ref: "#/components/schemas/Leaver"}}
        ending: {$ref: "#/components/schemas/Ending"}
        fewer: {type: boolean}
        kept: {type: boolean}
        paused: {type: boolean}
        closed: {type: boolean}
        cancelled: {type: boolean}
        waiting: {type: array, items: {type: object, required: [id, name], properties: {id: {type: string}, name: {type: string}}}}
        next: {type: object, properties: {deck: {type: string}, rows: {type: integer}, cols: {type: integer}, team: {type: boolean}, open: {type: boolean}}}
        team: {type: boolean}
        open: {type: boolean}
        faces: {type: array, items: {type: string}}
        helping: {type: boolean}
        helped: {type: boolean}
        reminders: {$ref: "#/components/schemas/Reminders"}
        watchers: {type: integer}
    Ending:
      type: string
      description: Why a game is over. Later releases may add more
      enum: [pairs, resign, timeout, claim, turns, class]
    Queues:
      type: object
      required: [decks]
      properties:
        decks: {type: array, items: {type: string}}
    Miss:
      type: object
      required: [cards, faces]
      properties:
        cards: {type: array, items: {type: integer}}
        faces: {type: array, items: {type: string}}
    Reminders:
      type: object
      required: [cards, faces]
      properties:
        cards: {type: array, items: {type: integer}}
        faces: {type: array, items: {type: string}}
    Player:
      type: object
      required: [id, name, pairs, turns, online]
      properties:
        id: {type: string}
        name: {type: string}
        pairs: {type: integer}
        turns: {type: integer}
        online: {type: boolean}
        bot: {type: string, enum: [easy, medium, hard, perfect]}
        wins: {type: integer}
        out: {type: boolean}
        rematch: {type: boolean}
        late: {type: boolean}
        timeouts: {type: integer}
        offlineSince: {type: integer}
        host: {type: boolean}
        askedSince: {type: integer}
        standIn: {type: boolean}
        shared: {type: boolean}
        help: {type: integer, minimum: 1, maximum: 4}
    Leaver:
      type: object
      required: [seat, id, name, pairs, turns]
      properties:
        id: {type: string}
        wins: {type: integer}
        bot: {type: string, enum: [easy, medium, hard, perfect]}
        seat: {type: integer}
        name: {type: string}
        pairs: {type: integer}
        turns: {type: integer}
    Profile:
      type: object
      description: best holds the fewest turns alone on each grid, such as 4x5
      required: [id, name, games, wins, draws, pairs, turns, best, recent]
      properties:
        id: {type: string}
        name: {type: string}
        games: {type: integer}
        wins: {type: integer}
        draws: {type: integer}
        pairs: {type: integer}
        turns: {type: integer}
        best: {type: object, additionalProperties: {type: integer}}
        recent: {type: array, items: {$ref: "#/components/schemas/Played"}}
        rivals:
          description: Who else played each recent game, by the game's id. Only a GET has it
          type: object
          additionalProperties: {type: array, items: {$ref: "#/components/schemas/Rival"}}
    Rival:
      type: object
      description: The name is empty for a bot, and for somebody who no longer exists
      required: [name]
      properties:
        name: {type: string}
        bot: {type: string, enum: [easy, medium, hard, perfect]}
    Played:
      type: object
      required: [game, ended, grid, result, pairs, turns]
      properties:
        game: {type: string}
        ended: {type: integer}
        grid: {type: string}
        result: {type: string, enum: [win, draw, loss, solo, team]}
        pairs: {type: integer}
        turns: {type: integer}
    Exhibition:
      type: object
      required: [states]
      properties:
        states:
          description: The states that a spectator's socket would be sent. Each one's now says when to show it
          type: array
          items: {type: object, required: [now, event, room], properties: {room: {$ref: "#/components/schemas/Room"}}}
    Review:
      type: object
      description: A game that was team, open or helped has no par, odds, memory or slips. Any other has par
      required: [id, deck, rows, cols, ended, solution, players, winners, history]
      properties:
        id: {type: string}
        deck: {type: string}
        rows: {type: integer}
        cols: {type: integer}
        ended: {type: integer}
        solution: {type: array, items: {type: string}}
        par: {type: number}
        team: {type: boolean}
        open: {type: boolean}
        helped: {type: boolean}
        players: {type: array, items: {$ref: "#/components/schemas/ReviewedPlayer"}}
        winners: {type: array, items: {type: integer}}
        history: {type: array, items: {$ref: "#/components/schemas/Turn"}}
        ending: {$ref: "#/components/schemas/Ending"}
        odds:
          description: With two seats, seat 0's chance to win plus half its chance to draw, before each turn of history and after the last
          type: array
          items: {type: number, minimum: 0, maximum: 1}
    ReviewedPlayer:
      type: object
      description: name is empty for a player who no longer exists
      required: [id, name, pairs, turns, recalled, lucky, slips, explored, memory]
      properties:
        id: {type: string}
        name: {type: string}
        bot: {type: string, enum: [easy, medium, hard, perfect]}
        pairs: {type: integer}
        turns: {type: integer}
        out: {type: boolean}
        empty: {type: boolean}
        recalled: {type: integer}
        lucky: {type: integer}
        slips: {type: integer}
        explored: {type: integer}
        memory: {type: number, nullable: true}
    Turn:
      type: object
      description: For a slip, known is the pair that could have been taken, and seenAt the index of the turn that last showed its second card
      required: [seat, cards, verdict]
      properties:
        seat: {type: integer}
        cards: {type: array, items: {type: integer}}
        verdict: {type: string, enum: [recalled, lucky, slip, explored, unfinished, resigned]}
        known: {type: array, items: {type: integer}}
        seenAt: {type: integer}
    Leaderboard:
      type: object
      description: week is the date of its Monday
      required: [board, week, entries, you]
      properties:
        board: {type: string}
        week: {type: string}
        entries: {type: array, items: {$ref: "#/components/schemas/Standing"}}
        you: {allOf: [{$ref: "#/components/schemas/Standing"}], nullable: true}
    Standing:
      type: object
      required: [rank, id, name, wins]
      properties:
        rank: {type: integer}
        id: {type: string}
        name: {type: string}
        turns: {type: integer}
        wins: {type: integer}
        turnsPerPair: {type: number}
    PastedList:
      type: object
      description: It has items or pairs
      properties:
        items: {type: string}
        pairs: {type: array, maxItems: 10000, items: {type: array, minItems: 2, maxItems: 2, items: {type: string}}}
        images: {$ref: "#/components/schemas/Deck/properties/images"}
        wordless: {$ref: "#/components/schemas/Deck/properties/wordless"}
        languages: {$ref: "#/components/schemas/Deck/properties/languages"}
        replaces: {description: The deck of which this is an edit, type: string}
        ifLatest: {description: "If that deck has been replaced since, the answer is 409 deck_changed", type: boolean}
        name: {type: string}
        heading: {type: boolean}
        separator: {description: "tab, semicolon, comma, equals, dash, arrow, colon, pipe, brackets, spaces, space, lines, words, none, or any other text", type: string}
        columns: {description: "One or two, from 1", type: string, example: "1,3"}
        sheet: {type: string}
        encoding: {description: A name from the WHATWG Encoding standard. It counts only for a file, type: string}
    ReadList:
      type: object
      description: A preview has no id
      required: [name, pairs, notes, heading]
      properties:
        id: {type: string}
        name: {type: string}
        pairs: {type: array, items: {type: array, items: {type: string}}}
        notes: {type: array, items: {type: string}}
        reasons: {description: One for each note, type: array, items: {$ref: "#/components/schemas/Reason"}}
        title: {description: The line above the list, type: string}
        columns: {description: Each by its heading or its first cell, type: array, items: {type: string}}
        sheets: {type: array, items: {type: string}}
        heading: {type: boolean}
        leftOut: {description: The first 200 lines that made no pair, type: array, items: {$ref: "#/components/schemas/LeftOut"}}
        others: {description: The next best ways to read the list, type: array, maxItems: 2, items: {$ref: "#/components/schemas/Reading"}}
    Reading:
      type: object
      description: The options that ask for a reading, and its first three pairs
      required: [separator, columns, pairs]
      properties:
        separator: {type: string}
        columns: {type: string}
        pairs: {type: array, items: {type: array, items: {type: string}}}
    LeftOut:
      type: object
      required: [line, before, faces, why]
      properties:
        line: {type: integer}
        before: {description: How many pairs stand above it, type: integer}
        faces: {type: array, items: {type: string}}
        why: {type: string}
        reason: {$ref: "#/components/schemas/Reason"}
    Deck:
      type: object
      required: [id, name, pairs, pictures]
      properties:
        id: {type: string}
        name: {type: string}
        pairs: {type: array, items: {type: array, items: {type: string}}}
        pictures: {description: A built-in deck's emoji for each face, type: object, additionalProperties: {type: string}}
        images: {description: The id of the picture on each face that has one, type: object, additionalProperties: {type: string}}
        wordless: {description: Faces whose card shows the picture alone, type: array, items: {type: string}}
        languages: {description: "A BCP 47 tag for each side, or an empty text", type: array, minItems: 2, maxItems: 2, items: {type: string}}
        names: {description: "With lang, what each face of a built-in deck is called", type: object, additionalProperties: {type: string}}
        latest: {description: "The latest edit, once this deck has been replaced", type: string}
        playable: {description: "The most pairs that a game can have, if some share a face", type: integer}
    ClassOptions:
      type: object
      properties:
        deck: {type: string}
        rows: {type: integer, minimum: 2, maximum: 10, default: 4}
        cols: {type: integer, minimum: 2, maximum: 10, default: 5}
        turnSeconds: {type: integer, minimum: 0, maximum: 86400, default: 0}
        name: {type: string, maxLength: 60}
        seats: {description: 1 is homework, type: integer, enum: [1, 2], default: 2}
        phase: {$ref: "#/components/schemas/ClassPhase"}
        from: {description: "In a change, the phase that the caller saw. In any other, the answer is 409 class_changed", type: string, enum: [waiting, playing, paused, over]}
        locked: {description: Keeps out all but those who are in the class, type: boolean}
        seconds: {description: "A lesson's time limit, or 0", type: integer, minimum: 0, maximum: 86400}
        until: {description: "When it ends in any case, in Unix milliseconds, or 0", type: integer}
        open: {description: The cards lie face up, type: boolean}
        thenMemory: {description: "In homework that is open, each game that is finished is followed by the same pairs face down", type: boolean}
        nextLesson: {description: "In a change, ends this lesson as it stands and begins another with these settings. It has no until unless one is given", type: boolean}
        fromLesson: {description: "As from, for the lesson that the caller saw", type: integer}
    ClassPhase: {type: string, enum: [waiting, playing, paused, over], default: playing}
    Class:
      type: object
      required: [id, deck, rows, cols, turnSeconds, code, name, seats, phase, lesson]
      properties: &class
        id: {type: string}
        deck: {type: string}
        rows: {type: integer}
        cols: {type: integer}
        turnSeconds: {type: integer}
        code: {type: string}
        name: {type: string}
        teacher: {description: Her name, type: string}
        seats: {type: integer}
        phase: {$ref: "#/components/schemas/ClassPhase"}
        locked: {type: boolean}
        lesson: {description: "The number of its latest lesson or homework, from 1", type: integer}
        seconds: {type: integer}
        until: {type: integer}
        left: {description: The milliseconds that are left of seconds, type: integer}
        open: {type: boolean}
        thenMemory: {type: boolean}
    Lesson:
      type: object
      required: [lesson, deck, began, seats]
      properties:
        lesson: {type: integer}
        deck: {description: Empty if it isn't known, type: string}
        began: {type: integer}
        seats: {type: integer}
        open: {type: boolean}
        thenMemory: {type: boolean}
        earlier: {description: "It stands for all the lessons before it too, which were stored as one sum", type: boolean}
    Progress: {description: "Done is a game played to its last pair, or with thenMemory one of each kind", type: string, enum: [notBegun, begun, done]}
    Merge:
      type: object
      required: [into]
      properties:
        into: {description: The id of the pupil whose name stays, type: string}
    ClassReport:
      type: object
      required: [id, deck, rows, cols, turnSeconds, rooms, pupils, slips, roster, latest, grid, lessons, version]
      properties:
        <<: *class
        rooms: {type: array, items: {$ref: "#/components/schemas/Room"}}
        pupils: {type: array, items: {$ref: "#/components/schemas/Pupil"}}
        slips: {type: array, items: {$ref: "#/components/schemas/SlippedPair"}}
        roster: {type: array, items: {$ref: "#/components/schemas/Attendee"}}
        latest: {description: pupils for the latest lesson alone, type: array, items: {$ref: "#/components/schemas/Pupil"}}
        grid: {description: "Each pupil's slips on each pair of slips, by their id", type: object, additionalProperties: {type: array, items: {type: integer}}}
        faceUp: {description: "Some of this play was, so slips and grid count the misses made face up", type: boolean}
        lessons: {type: array, items: {$ref: "#/components/schemas/Lesson"}}
        version: {description: Changes with all else but left, type: string}
    ClassBoard:
      type: object
      required: [id, rooms, present, leaders, version]
      properties:
        <<: *class
        rooms: {type: array, items: {$ref: "#/components/schemas/Room"}}
        present: {type: array, items: {type: string}}
        leaders: {description: "The first five places of the latest lesson, and none of its lower half. Those who tie are all in or all out", type: array, items: {$ref: "#/components/schemas/Pupil"}}
        version: {description: Changes with all else but left, type: string}
    Arrival:
      type: object
      properties:
        name: {description: The default is your own, type: string}
    Attendance:
      type: object
      required: [name, class]
      properties:
        name: {description: Yours in the class, type: string}
        class: {$ref: "#/components/schemas/Class"}
    Roster:
      type: object
      required: [pupils]
      properties:
        pupils: {type: array, items: {$ref: "#/components/schemas/Attendee"}}
    Attendee:
      type: object
      required: [id, name]
      properties:
        id: {type: string}
        name: {type: string}
        status: {description: Only in a report, type: string, enum: [playing, waiting, away]}
        progress: {$ref: "#/components/schemas/Progress"}
    Pupil:
      type: object
      required: [rank, id, name, games, wins, draws, pairs, turns, recalled, slips]
      properties:
        rank: {type: integer}
        id: {type: string}
        name: {type: string}
        games: {type: integer}
        wins: {type: integer}
        draws: {type: integer}
        pairs: {type: integer}
        turns: {type: integer}
        recalled: {type: integer}
        slips: {type: integer}
        botWins: {description: "Wins over bots, which are not among wins", type: integer}
        unfinished: {description: Those of the games that ended before their last pair, type: integer}
        right: {description: "Turns that found a pair with the cards face up. recalled and slips leave such games out", type: integer}
        wrong: {description: Those that didn't, type: integer}
        progress: {$ref: "#/components/schemas/Progress"}
    SlippedPair:
      type: object
      required: [pair, slips]
      properties:
        pair: {type: array, items: {type: string}}
        slips: {type: integer}
        deck: {description: One that it was dealt from, type: string}
