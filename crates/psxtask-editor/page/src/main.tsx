import "dockview-react/dist/styles/dockview.css";
import "@xyflow/react/dist/base.css";
import "./style/base.css";
import "./style/shell.css";
import "./style/forms.css";
import "./style/panels.css";
import "./style/views.css";
import "./style/graphs.css";
import "./style/debug.css";
import { createRoot } from "react-dom/client";
import { connect } from "./connection";
import { followDebugger } from "./debug/debugging";
import { App } from "./shell/App";
import { follow } from "./sync";

follow();
followDebugger();
connect();
createRoot(document.getElementById("editor") ?? document.body).render(<App />);
