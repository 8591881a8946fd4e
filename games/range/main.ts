import { startBankPanel } from "./bank/panel.js";
import { find } from "./controls.js";
import { startFusePanel } from "./fuse/panel.js";
import { startLeadPanel } from "./lead/panel.js";
import { startOpeningsPanel } from "./openings/panel.js";
import { startSwarmPanel } from "./swarm/panel.js";

startFusePanel(find(document, "#fuse", HTMLElement));
startOpeningsPanel(find(document, "#openings", HTMLElement));
startBankPanel(find(document, "#bank", HTMLElement));
startLeadPanel(find(document, "#lead", HTMLElement));
startSwarmPanel(find(document, "#swarm", HTMLElement));
