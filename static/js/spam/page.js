// The spam page: the stage, on the page's own store.

import { byId } from "../dom.js";
import { onActions } from "../present.js";
import { whatLinksLeaveOut } from "../share.js";
import { openStore, store } from "../store.js";
import { mountSpam } from "./board.js";

const stage = mountSpam(byId("spam"), store);
onActions(stage.actions);
whatLinksLeaveOut(stage.leftOutOfLinks);
openStore({}, null);
