import "./styles/base.css";
import "./styles/layout.css";
import "./styles/panels.css";
import "./styles/dialogs.css";
import { mount } from "../shared/mount.js";
import { App } from "./app.js";
import { hasUnsavedEdits, openFromAddress, startSession } from "./model/session.js";

addEventListener("popstate", () => void openFromAddress());
// The edits are kept in the browser, but nobody else sees them until the editor is opened again.
addEventListener("beforeunload", (event) => hasUnsavedEdits() && event.preventDefault());

mount(<App />);
void startSession();
