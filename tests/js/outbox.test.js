import assert from "node:assert/strict";
import { test } from "node:test";
import { ApiError, STATUS } from "../../static/js/api.js";
import { overriding } from "../../static/js/edits/changes.js";
import { Outbox } from "../../static/js/edits/outbox.js";
import { DOCUMENT, MemoryServer, MemoryStorage, ORG, PER, Tab } from "./support/tabs.js";

function reviewSentences(tab, count) {
  const labels = Array.from({ length: count }, (_, index) => `Sentence ${index}`);
  labels.forEach((label, index) => tab.edit(label, { [`sentence:${index}`]: "done" }));
  return labels;
}

test("an edit is on the screen and in the storage before it is sent, and leaves the storage once saved", async () => {
  const tab = new Tab(new MemoryServer());
  tab.edit("Tag", { "span:0-4": PER });
  assert.deepEqual(tab.shown(), { "span:0-4": PER });
  assert.equal(Object.keys(tab.storage).length, 1);

  await tab.send();
  assert.deepEqual(tab.server.slots(), { "span:0-4": PER });
  assert.deepEqual(tab.shown(), { "span:0-4": PER });
  assert.deepEqual(Object.keys(tab.storage), []);
});

test("edits made offline survive a reload, and are sent in the order in which they were made", async () => {
  const server = new MemoryServer();
  const closedTab = new Tab(server);
  server.isReachable = false;
  const labels = reviewSentences(closedTab, 20);
  await assert.rejects(closedTab.send(), { status: STATUS.noAnswer });

  server.isReachable = true;
  await new Tab(server, { storage: closedTab.storage }).send();
  assert.deepEqual(server.requests, [labels]);
});

test("an entry as version 0.1 stored it is sent, and before newer ones even if the clock was put back", async () => {
  const id = "0".repeat(32);
  const key = `outbox:1:0:${Date.now() + 3_600_000}:${id}`;
  const changes = [{ slot: "span:0-4", before: null, after: PER }];
  const storage = new MemoryStorage();
  storage.setItem(key, JSON.stringify({ key, edit: { id, document: DOCUMENT, action: "do", label: "Old", changes } }));

  const server = new MemoryServer();
  new Tab(server, { storage }).edit("New", { "span:0-4": ORG });
  await new Tab(server, { storage }).send();
  assert.deepEqual(server.requests, [["Old", "New"]]);
  assert.deepEqual(server.slots(), { "span:0-4": ORG });
});

test("one person's edits are never sent by the next who signs in", () => {
  const server = new MemoryServer();
  const first = new Tab(server, { keyPrefix: "outbox:1:0:" });
  first.edit("Tag", { "span:0-4": PER });
  const second = new Tab(server, { storage: first.storage, keyPrefix: "outbox:11:0:" });
  assert.deepEqual(second.waitingLabels(), []);
});

test("an edit that another tab has sent stays on the screen, and is saved once", async () => {
  const server = new MemoryServer();
  const tab = new Tab(server);
  tab.edit("Tag", { "span:0-4": PER });
  await new Tab(server, { storage: tab.storage }).send();

  tab.outbox.load();
  tab.layer.refresh();
  assert.deepEqual(tab.shown(), { "span:0-4": PER });
  await tab.send();
  assert.deepEqual(tab.shown(), { "span:0-4": PER });
  assert.deepEqual(tab.waitingLabels(), []);
  assert.equal(server.snapshot(DOCUMENT).history.length, 1);
});

test("a long backlog goes in requests of fifty edits", async () => {
  const tab = new Tab(new MemoryServer());
  const labels = reviewSentences(tab, 120);
  await tab.send();
  assert.deepEqual(tab.server.requests, [labels.slice(0, 50), labels.slice(50, 100), labels.slice(100)]);
});

test("the edits behind an undo wait for its result", async () => {
  const tab = new Tab(new MemoryServer());
  tab.edit("First", { "span:0-4": PER });
  tab.reverse("undo");
  tab.edit("Second", { "span:0-4": ORG });
  await tab.send();
  assert.deepEqual(tab.server.requests, [["First", "First"], ["Second"]]);
});

test("an edit that spoils its request is refused alone, and the others are saved", async () => {
  class FussyServer extends MemoryServer {
    async save(edits) {
      if (edits.some((edit) => edit.label === "Sentence 1")) throw new ApiError("Too large.", STATUS.tooLarge);
      return super.save(edits);
    }
  }
  const tab = new Tab(new FussyServer());
  reviewSentences(tab, 3);
  await tab.send();

  assert.deepEqual(tab.server.slots(), { "sentence:0": "done", "sentence:2": "done" });
  const [refused] = tab.outbox.refused();
  assert.equal(refused.edit.label, "Sentence 1");
  assert.deepEqual(refused.problem, { status: "refused", message: "Too large." });
});

async function tabInConflict() {
  const server = new MemoryServer();
  const tab = new Tab(server);
  const otherBrowser = new Tab(server);
  otherBrowser.edit("Theirs", { "span:0-4": ORG });
  await otherBrowser.sync();
  tab.edit("Mine", { "span:0-4": PER });
  await tab.sync();
  return tab;
}

test("an edit in conflict leaves the screen, and is kept but not sent again", async () => {
  const tab = await tabInConflict();
  assert.deepEqual(tab.shown(), { "span:0-4": ORG });

  const reloaded = new Tab(tab.server, { storage: tab.storage });
  await reloaded.send();
  assert.deepEqual(tab.server.requests, [["Theirs"], ["Mine"]]);
  assert.equal(reloaded.outbox.refused()[0].problem.status, "conflict");
});

test("a person who keeps their edit overrides the other, and undo brings the other back", async () => {
  const tab = await tabInConflict();
  const [entry] = tab.outbox.refused();
  tab.outbox.replace(entry, overriding(entry.edit, entry.problem));
  await tab.sync();
  assert.deepEqual(tab.server.slots(), { "span:0-4": PER });
  assert.deepEqual(tab.outbox.refused(), []);

  tab.reverse("undo");
  assert.deepEqual(tab.shown(), { "span:0-4": ORG });
});

test("a refused edit that is discarded in one tab goes from the others", async () => {
  const tab = await tabInConflict();
  const otherTab = new Tab(tab.server, { storage: tab.storage });
  otherTab.outbox.remove(otherTab.outbox.refused()[0]);
  tab.outbox.load();
  assert.deepEqual(tab.outbox.refused(), []);
});

test("when the storage is full, the outbox says so and still sends the edit", async () => {
  class FullStorage extends MemoryStorage {
    setItem() {
      throw new Error("QuotaExceededError");
    }
  }
  const tab = new Tab(new MemoryServer(), { storage: new FullStorage() });
  assert.equal(tab.outbox.isDurable, true);
  tab.edit("Tag", { "span:0-4": PER });
  assert.equal(tab.outbox.isDurable, false);

  await tab.send();
  assert.deepEqual(tab.server.slots(), { "span:0-4": PER });
});

test("when the storage is switched off, the outbox says so from the start", () => {
  function getStorage() {
    throw new Error("SecurityError");
  }
  const outbox = new Outbox({ keyPrefix: "outbox:1:0:", getStorage, server: new MemoryServer() });
  assert.equal(outbox.isDurable, false);
});
