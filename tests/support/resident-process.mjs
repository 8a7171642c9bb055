// Runs one command after another from the built bundle, which it loads once. See resident.ts.
let runs = 0;

process.on("message", async ({ cli, args, cwd, env }) => {
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    process[name].write = (text) => {
      output[name] += text;
      return true;
    };
  }
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  process.chdir(cwd);
  process.argv = [process.execPath, cli, ...args];
  process.exitCode = 0;
  // Under a new address the entry runs again, but what it imports does not.
  await (await import(`${cli}?${runs++}`)).default;
  process.send({ code: process.exitCode, signal: null, ...output });
});
