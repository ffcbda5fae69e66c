// The pages that nobody needs on their way into a game. They are fetched together, when the first is opened.
import "./main.js";
// This puts the door in one file with the rest of a room, where it packs smaller.
import "./room/door.js";
import { explanations } from "./api.js";
import { section } from "./words.js";

export { awaitLesson, judge } from "./class/afterwards.js";
export { newClassPage, nextLessonPage } from "./class/new.js";
export { pupilPage } from "./class/pupil.js";
export { screenPage } from "./class/screen.js";
export { teacherPage } from "./class/teacher.js";
export { deckPage } from "./deck/deck.js";
export { copyDeckPage, editDeckPage, newDeckPage } from "./deck/editor-pages.js";
export { playDeckPage } from "./deck/embed.js";
export { keyPage } from "./me/key.js";
export { leaderboardsPage } from "./me/leaderboards.js";
export { myPage } from "./me/my-page.js";
export { askPassphrase } from "./me/passphrase.js";
export { profilePage } from "./me/profile.js";
export { lookBack } from "./review/look-back.js";
export { reviewPage } from "./review/review.js";
export { emptyRoom, sharedElsewhere, whichTab } from "./room/detours.js";
export { tvPage } from "./watch/tv.js";

Object.assign(explanations, section("problems.*"));
