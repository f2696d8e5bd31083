import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { narrowed } from "../../static/js/edits/narrowing.js";
import { DOCUMENT, MemoryServer, ORG, OTHER_DOCUMENT, PER, Tab } from "./support/tabs.js";

/** Change a slot without a trace in the history, as a lead's relinking or an edit from another document does. */
function changeBehindTheBack(server, slot, value, documentId = DOCUMENT) {
  server.slots(documentId)[slot] = value;
  server.layers.get(documentId).revision += 1;
}

test("undo takes gestures back latest first, and redo brings them back in order", () => {
  const tab = new Tab(new MemoryServer());
  assert.deepEqual(tab.layer.reversible(), { undo: undefined, redo: undefined });
  tab.edit("Tag", { "span:0-4": PER });
  tab.edit("Retype", { "span:0-4": ORG });

  tab.reverse("undo");
  assert.deepEqual(tab.shown(), { "span:0-4": PER });
  tab.reverse("undo");
  assert.deepEqual(tab.shown(), {});
  assert.equal(tab.next("undo"), undefined);

  tab.reverse("redo");
  assert.deepEqual(tab.shown(), { "span:0-4": PER });
  assert.equal(tab.next("redo"), "Retype");
});

test("a new gesture leaves nothing to redo", () => {
  const tab = new Tab(new MemoryServer());
  tab.edit("First", { "span:0-4": PER });
  tab.reverse("undo");
  tab.edit("Second", { "span:5-9": PER });
  assert.equal(tab.next("redo"), undefined);
});

test("a gesture that changed nothing is passed over", () => {
  const tab = new Tab(new MemoryServer());
  tab.edit("Tag", { "span:0-4": PER });
  tab.edit("The same again", { "span:0-4": { ...PER, origin: "applied" } });
  assert.equal(tab.next("undo"), "Tag");
});

test("undo and redo survive a reload", async () => {
  const tab = new Tab(new MemoryServer());
  tab.edit("First", { "span:0-4": PER });
  tab.edit("Second", { "span:5-9": PER });
  await tab.send();
  tab.reverse("undo");

  const reloaded = new Tab(tab.server, { storage: tab.storage });
  assert.equal(reloaded.next("undo"), "First");
  assert.equal(reloaded.next("redo"), "Second");
});

test("an undo from a tab that is behind deals with its gesture, and not with the latest", async () => {
  const server = new MemoryServer();
  const behind = new Tab(server);
  behind.edit("Earlier", { "span:0-4": PER });
  await behind.sync();
  const ahead = new Tab(server);
  ahead.edit("Later", { "span:5-9": ORG });
  await ahead.sync();

  behind.reverse("undo");
  await behind.sync();
  assert.deepEqual(server.slots(), { "span:5-9": ORG });
  assert.equal(behind.next("undo"), "Later");
});

test("undo leaves alone the places that have been changed since, and reverses the rest", async () => {
  const tab = new Tab(new MemoryServer());
  tab.edit("Apply everywhere", { "span:0-4": PER, "span:5-9": PER });
  await tab.sync();
  changeBehindTheBack(tab.server, "span:5-9", ORG);

  tab.reverse("undo");
  await tab.sync();
  assert.deepEqual(tab.server.slots(), { "span:5-9": ORG });
  assert.deepEqual(tab.outbox.refused(), []);
});

test("a resized name that has been changed since is not doubled, and the gesture before it is next", async () => {
  const tab = new Tab(new MemoryServer());
  tab.edit("Tag", { "span:0-4": PER });
  tab.edit("Resize", { "span:0-4": null, "span:0-9": PER });
  await tab.sync();
  changeBehindTheBack(tab.server, "span:0-9", ORG);

  tab.reverse("undo");
  await tab.sync();
  assert.deepEqual(tab.server.slots(), { "span:0-9": ORG });
  assert.equal(tab.next("undo"), "Tag");
  assert.equal(tab.next("redo"), undefined);
});

test("an undo with nothing left to do keeps a name on the document's first letter", async () => {
  const tab = new Tab(new MemoryServer());
  tab.edit("First letter", { "span:0-1": PER });
  tab.edit("Tag", { "span:5-9": PER });
  await tab.sync();
  changeBehindTheBack(tab.server, "span:5-9", ORG);

  tab.reverse("undo");
  await tab.sync();
  assert.deepEqual(tab.server.slots(), { "span:0-1": PER, "span:5-9": ORG });
  assert.deepEqual(tab.outbox.refused(), []);
  assert.equal(tab.next("undo"), "First letter");
});

test("undo reverses what is left of a gesture when one of its documents has been deleted", async () => {
  const tab = new Tab(new MemoryServer());
  const change = { slot: "span:0-4", before: null, after: PER };
  tab.commit("Apply everywhere", [change, { ...change, document: OTHER_DOCUMENT }]);
  await tab.sync();
  tab.server.layers.delete(OTHER_DOCUMENT);

  tab.reverse("undo");
  await tab.sync();
  assert.deepEqual(tab.server.slots(), {});
  assert.deepEqual(tab.outbox.refused(), []);
});

test("a gesture made in another document shows here, but is undone only there", () => {
  const server = new MemoryServer();
  const elsewhere = new Tab(server, { documentId: OTHER_DOCUMENT });
  elsewhere.commit("Apply everywhere", [{ document: DOCUMENT, slot: "span:0-4", before: null, after: PER }]);

  const here = new Tab(server, { storage: elsewhere.storage });
  assert.deepEqual(here.shown(), { "span:0-4": PER });
  assert.equal(here.next("undo"), undefined);
  assert.equal(elsewhere.next("undo"), "Apply everywhere");
});

test("undo builds on what the server stored, where that differs from what was sent", async () => {
  const tab = new Tab(new MemoryServer());
  const inCluster = { ...PER, link: "NIL0007" };
  tab.server.storedValue = (value) => (value?.link === "NIL" ? inCluster : value);
  tab.edit("Link", { "span:0-4": { ...PER, link: "NIL" } });
  await tab.send();
  assert.deepEqual(tab.shown(), { "span:0-4": inCluster });
  assert.equal(tab.layer.isBehind, true);

  tab.reverse("undo");
  await tab.sync();
  assert.deepEqual(tab.server.slots(), {});
});

test("a NIL that has only joined a cluster does not count as changed since", async () => {
  const removal = (slot) => ({ slot, before: { ...PER, link: "NIL" }, after: null });
  const reversal = { document: DOCUMENT, action: "undo", changes: [removal("span:0-4"), removal("span:5-9")] };
  const held = { "span:0-4": { ...PER, link: "NIL0007" }, "span:5-9": { ...PER, link: "G1" } };
  const changes = reversal.changes.map((change) => ({ ...change, before: held[change.slot] }));
  const narrower = await narrowed(reversal, { status: "conflict", changes }, new MemoryServer());
  assert.deepEqual(
    narrower.changes.map((change) => change.slot),
    ["span:0-4"],
  );
});

test("any gestures, sent at any moments, can be undone and redone through every state that they passed", async () => {
  const slot = fc.constantFrom("span:0-4", "span:0-9", "span:5-9");
  const value = fc.constantFrom(PER, ORG, "rejected", null);
  const gesture = fc.record({ values: fc.dictionary(slot, value, { minKeys: 1 }), isSentAtOnce: fc.boolean() });

  const property = fc.asyncProperty(fc.array(gesture), async (gestures) => {
    const tab = new Tab(new MemoryServer());
    const states = [tab.shown()];
    for (const { values, isSentAtOnce } of gestures) {
      const makesDifference = Object.entries(values).some(([name, after]) => (tab.shown()[name] ?? null) !== after);
      tab.edit("The same label", values);
      if (makesDifference) states.push(tab.shown());
      if (isSentAtOnce) await tab.send();
    }

    for (const state of states.slice(0, -1).reverse()) {
      tab.reverse("undo");
      assert.deepEqual(tab.shown(), state);
    }
    assert.equal(tab.next("undo"), undefined);
    await tab.sync();
    assert.deepEqual(tab.server.slots(), {});

    for (const state of states.slice(1)) {
      tab.reverse("redo");
      assert.deepEqual(tab.shown(), state);
    }
    await tab.sync();
    assert.deepEqual(tab.server.slots(), states.at(-1));
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
