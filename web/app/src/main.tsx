import { render } from "preact";
import { App } from "./App";
import { followAddress } from "./state/address";
import { loadCatalogue } from "./state/session";
import "./style.css";
import "./board/board.css";

render(<App />, document.getElementById("app") ?? document.body);
void followAddress();
void loadCatalogue();
