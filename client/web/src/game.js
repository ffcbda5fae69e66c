// The pages of a room. Each bundle can be the first that is loaded, and so starts the router.
import "./main.js";

export { facesOf } from "./cards/decks.js";
export { invitePage, watchPage } from "./room/door.js";
export { deliverUnsent } from "./room/table.js";
