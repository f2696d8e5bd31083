// The layer that is on show.

import { Layer } from "../../edits/layer.js";
import { outbox } from "../../user.js";
import { isReadOnly, layerKind, page } from "./page.js";

export const layer = new Layer({ documentId: page.document, kind: layerKind, isReadOnly, outbox });
