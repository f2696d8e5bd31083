// Who is signed in, and their outbox in this browser.

import { ApiError, get, post, STATUS } from "./api.js";
import { Outbox } from "./edits/outbox.js";

/** 0 if nobody is signed in. */
export const userId = Number(document.body.dataset.user);

/** @type {EditServer} */
const server = {
  async save(edits) {
    /** @type {{results: EditResult[]}} */
    const answer = await post("edits/", { user: userId, edits });
    return answer.results;
  },

  async isDocumentGone(documentId) {
    try {
      await get(`documents/${documentId}/`);
      return false;
    } catch (error) {
      if (error instanceof ApiError && error.status === STATUS.notFound) return true;
      throw error;
    }
  },
};

// Another installation on the same port has a user with the same id, but not one who joined in the same instant.
const keyPrefix = `outbox:${userId}:${document.body.dataset.joined}:`;

export const outbox = new Outbox({ keyPrefix, getStorage: () => localStorage, server });
