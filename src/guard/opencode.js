// skillcheck's guard. `skillcheck guard uninstall` removes this file.
import { spawn } from "node:child_process";

/** @param {object} call @returns {Promise<{decision?: string, reason?: string} | null>} null if the guard failed. */
const ask = (call) =>
  new Promise((resolve) => {
    const guard = spawn("PROGRAM", ["guard", "hook", "--agent", "opencode", "--strict"], { timeout: 60000 });
    let output = "";
    guard.stdout.on("data", (chunk) => (output += chunk));
    guard.stdin.on("error", () => resolve(null));
    guard.on("error", () => resolve(null));
    guard.on("close", (status) => resolve(status === 0 ? JSON.parse(output || "{}") : null));
    guard.stdin.end(JSON.stringify(call));
  });

/** @param {{client: any, directory: string}} context */
export const Skillcheck = async ({ client, directory }) => {
  /** @param {object} call @param {boolean} isSkill Whether a guard that fails refuses. */
  const check = async (call, isSkill) => {
    const failed = isSkill ? { decision: "refuse", reason: "skillcheck's guard failed. Run: skillcheck guard status" } : {};
    const { decision, reason } = (await ask({ directory, ...call })) ?? failed;
    if (!decision) return;
    const variant = decision === "refuse" ? "error" : "warning";
    await client.tui.showToast({ body: { message: reason, variant } }).catch(() => {});
    if (decision === "refuse") throw new Error(reason);
  };
  return {
    /** @param {{tool: string}} input @param {{args: object}} output */
    "tool.execute.before": async (input, output) => {
      if (input.tool === "skill" || input.tool === "bash") await check({ input, output }, input.tool === "skill");
    },
    /** @param {{command: string}} input */
    "command.execute.before": (input) => check({ input }, true),
    /** @param {{event: {type: string}}} message */
    event: async ({ event }) => {
      if (event.type === "session.created") await check({ type: event.type }, false);
    },
  };
};
