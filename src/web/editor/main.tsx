import "./styles/base.css";
import "./styles/layout.css";
import "./styles/panels.css";
import "./styles/dialogs.css";
import "./styles/views.css";
import { mount } from "../shared/mount.js";
import { App } from "./app.js";
import { hasUnsavedEdits, openFromAddress, startSession } from "./model/session.js";
import { chooseView, useEditor, VIEWS } from "./model/state.js";

const VIEW_ITEM = "pathboard:view";

// A reload returns to the same view.
chooseView(VIEWS.find((view) => view === sessionStorage.getItem(VIEW_ITEM)) ?? "path");
useEditor.subscribe(({ view }, old) => view === old.view || sessionStorage.setItem(VIEW_ITEM, view));

addEventListener("popstate", () => void openFromAddress());
// The edits are kept in the browser, but nobody else sees them until the editor is opened again.
addEventListener("beforeunload", (event) => hasUnsavedEdits() && event.preventDefault());

mount(<App />);
void startSession();
