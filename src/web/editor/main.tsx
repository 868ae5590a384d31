import "./styles/base.css";
import "./styles/layout.css";
import "./styles/dialogs.css";
import { mount } from "../shared/mount.js";
import { App } from "./app.js";
import { importFile } from "./dialogs/import-dialog.js";
import { hasUnsavedChanges, openFromAddress } from "./model/session.js";
import { showDialog } from "./model/state.js";
import { isTyping } from "./shortcuts.js";

addEventListener("popstate", () => void openFromAddress());
addEventListener("beforeunload", (event) => hasUnsavedChanges() && event.preventDefault());
addEventListener("paste", (event) => {
  if (event.clipboardData === null || isTyping(event)) return;
  const text = event.clipboardData.getData("text/plain");
  // Cells copied from a spreadsheet come as text and as a picture of them.
  if (text.trim() !== "") showDialog({ kind: "import", text });
  else if (event.clipboardData.files.length > 0) importFile(event.clipboardData.files[0]);
});

mount(<App />);
void openFromAddress();
