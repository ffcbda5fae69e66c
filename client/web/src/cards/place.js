// What a card's place on the grid is called.

/** @param {number} cols @param {number} card @returns {string} such as B3 */
export const placeOf = (cols, card) => String.fromCharCode(65 + Math.floor(card / cols)) + ((card % cols) + 1);
