// Installs the packaged extension once. Each scenario starts from a copy.

import { CodeServer } from "./code-server";
import { requiredVariable } from "../../../common/test/environment";

new CodeServer(requiredVariable("EXTENSIONS_HOME")).installExtension();
