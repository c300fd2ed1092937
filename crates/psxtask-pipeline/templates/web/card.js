// The memory card, kept in IndexedDB under the game's save id, since a host may give many games
// one origin, and each upload a new path.

const DATABASE = "psxtask";
const STORE = "cards";

/**
 * @typedef {object} Card
 * @property {Uint8Array | undefined} image What an earlier visit left.
 * @property {(image: Uint8Array) => void} keep
 */

/**
 * @param {string} saveId
 * @param {() => void} onUnavailable Called when the browser refuses to store the card.
 * @returns {Promise<Card>}
 */
export async function openCard(saveId, onUnavailable) {
  try {
    const opening = indexedDB.open(DATABASE);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    const database = await resultOf(opening);
    return {
      image: await resultOf(database.transaction(STORE).objectStore(STORE).get(saveId)),
      keep(image) {
        const transaction = database.transaction(STORE, "readwrite");
        transaction.onabort = onUnavailable;
        transaction.objectStore(STORE).put(image, saveId);
        // The page may be about to close.
        transaction.commit();
      },
    };
  } catch {
    // Nothing is written then, so a card that could not be read is never replaced by a blank one.
    return { image: undefined, keep: onUnavailable };
  }
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
