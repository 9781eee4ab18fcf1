// What a page remembers. A browser that blocks cookies throws at any use of its storage, so the page then remembers
// only until it is reloaded.

/**
 * @param {() => Storage} storage
 * @returns {Record<string, any>}
 */
function orForgetful(storage) {
  try {
    return storage();
  } catch {
    return {};
  }
}

export const keptOnPhone = orForgetful(() => localStorage);
export const keptInTab = orForgetful(() => sessionStorage);
