const { commands } = require("vscode");

exports.activate = () =>
  commands.registerCommand("type", (typed) => commands.executeCommand("default:type", typed));
