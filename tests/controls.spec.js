// A control acts on what it shows, once; and what it did is in every file.
import { strFromU8, unzipSync } from "fflate";
import { readFileSync, writeFileSync } from "node:fs";
import { crowdseg, expect, file, rows, test } from "./app.js";
import { CASE, wide } from "./labels.js";

async function ruled(app) {
  await app.goTo("#/export");
  await app.page.getByText("One table", { exact: true }).click();
  await app.page.getByLabel("Table").and(app.page.locator("select")).selectOption("Votes and each method's probability at every place");
  const sites = rows((await app.download("Download CSV")).text);
  return sites.filter((row) => row.decision || row.note).map((row) => [row.utterance, row.decision, row.note]);
}

test("Accept, clicked once or twice, and the note after it stay on the site that is shown", async ({ app, page }) => {
  await app.add(CASE);
  await app.fitted(3);
  await app.settled();
  await app.view("Conversation");
  await app.button("Next in the queue").click();
  const heading = page.locator("#site h2");
  await expect(heading).toContainText("After utterance");
  const site = (await heading.textContent()).match(/\d+/)[0];
  await app.button("Accept").dblclick();
  await page.getByLabel("Note on your decision").fill("this one");

  await app.button("Next in the queue").click();
  await expect(heading).not.toHaveText(`After utterance ${site}`);
  await page.getByLabel("Method").and(page.locator("select")).press("r");
  await app.button("Settings").click();
  await page.getByRole("combobox", { name: "Segment lengths" }).press("a");
  await page.getByLabel("Presentation mode").press("a");
  expect(await ruled(app)).toEqual([[site, "1", "this one"]]);
});

test("a double-click takes back one change, though the next moves under the pointer; Undo may be clicked quickly", async ({ app, page }) => {
  await app.add(wide("call.csv"));
  await app.fitted(1);
  await app.goTo("#/conversation/1/5");
  for (const name of ["A", "B", "C"]) await app.button(`Mark by ${name}`).click();
  await page.getByText("3 votes flipped.").first().click();
  await page.getByRole("button", { name: /^Take back: / }).first().dblclick({ delay: 60 });
  await expect(page.locator(".changes summary")).toContainText("2 votes flipped");
  await page.getByRole("button", { name: /^Undo/ }).dblclick();
  await expect(page.getByRole("button", { name: /^Redo flipping/ })).toBeEnabled();
});

test("the button that leaves out annotators counts the index that is being typed", async ({ app, page }) => {
  await app.add(CASE);
  await app.fitted(3);
  await app.view("Annotators");
  await app.settled();
  const leaveOut = page.getByRole("button", { name: /^Leave out \d/ });
  const before = await leaveOut.textContent();
  const index = page.getByLabel("Scored an agreement index below");
  const median = rows(crowdseg("table", "people", CASE)).map((row) => Number(row.index)).sort();
  const typed = median[median.length >> 1].toFixed(3);
  await index.pressSequentially(typed);
  await expect(index).toHaveValue(typed);
  await expect(leaveOut).not.toHaveText(before);
  const said = (await leaveOut.textContent()).match(/\d+ annotators?/)[0];
  await leaveOut.dblclick();
  await app.settled();
  await expect(page.locator(".changes summary")).toContainText(`${said} left out`);
});

test("the download, the labels and the copied command give what was decided, under the names on show", async ({ app, page }, info) => {
  const people = file("people.csv", "annotator,email,group\nsecret-a,a@secret.org,x\nsecret-b,b@secret.org,x\nsecret-c,c@secret.org,y\nsecret-d,d@secret.org,y");
  await app.add(wide("call.csv", { annotators: ["secret-a", "secret-b", "secret-c", "secret-d"] }), people);
  await app.fitted(1);
  for (const [site, button] of [[20, "Reject"], [33, "Accept"]]) {
    await app.goTo(`#/conversation/1/${site}`);
    await app.button(button).click();
  }
  await app.button("Settings").click();
  await page.getByLabel("Presentation mode").check();
  await app.button("Settings").click();
  await app.view("Overview");
  await expect(page.locator(".answer")).toContainText("5 boundaries in 1 call, with 2 places decided by you");
  const marked = (csv, column) => rows(csv).filter((row) => row[column] === "1" && row.utterance !== "60").map((row) => Number(row.utterance));
  expect(marked((await app.download("Download boundaries")).text, "boundary")).toEqual([10, 30, 33, 40, 50]);

  await app.goTo("#/export");
  expect(marked((await app.download("Download labels")).text, "label")).toEqual([10, 30, 33, 40, 50]);
  await page.getByLabel("Labels of").selectOption("Consensus, without your decisions");
  expect(marked((await app.download("Download labels")).text, "label")).toEqual([10, 20, 30, 40, 50]);

  await page.getByText("The same from a script").click();
  const project = await app.download("Save the file that it reads");
  writeFileSync(info.outputPath(project.name), project.bytes);
  const words = (await page.locator(".command").textContent()).split(" ").slice(1);
  crowdseg(...words.map((word) => (/\.(zip|crowdseg)$/.test(word) ? info.outputPath(word) : word)));
  const ours = unzipSync((await app.download("Download zip")).bytes);
  const theirs = unzipSync(readFileSync(info.outputPath("crowdseg-results.zip")));
  const texts = (zip) => Object.fromEntries(Object.entries(zip).map(([name, bytes]) => [name, strFromU8(bytes)]));
  expect(texts(theirs)).toEqual(texts(ours));
  expect(JSON.stringify([texts(ours), project.text, words])).not.toContain("secret");
});

test("under neutral names the figure of a file's marks names nobody, nor does a refusal beside the results", async ({ app, page }) => {
  const annotators = ["secret-a", "secret-b", "secret-c"];
  await app.add(wide("call.csv", { annotators }), file("secret-d.csv", ""));
  await app.fitted(1);
  await app.goTo("#/files");
  await page.getByLabel("Use neutral names").check();
  await app.button("call.csv").click();
  for (const kind of ["SVG", "CSV of the figure"]) {
    const { name, text } = await app.download(`Download ${kind}: The marks in this file`);
    expect(text).toContain("Annotator 3");
    expect(name + text).not.toContain("secret");
  }
  await app.view("Overview");
  await expect(app.main).toContainText("1 file not read");
  expect(await app.main.innerHTML()).not.toContain("secret");
});

test("a part that is typed into its menu is one step to undo", async ({ app, page }) => {
  await app.add(wide("call.csv"));
  await app.fitted(1);
  await app.goTo("#/files");
  await page.getByLabel("Part of A").pressSequentially("Is l", { delay: 100 });
  await expect(page.getByLabel("Part of A")).toHaveValue("Is left out");
  await app.fitted(1);
  await page.getByRole("button", { name: /^Undo/ }).click();
  await expect(page.getByLabel("Part of A")).toHaveValue("Votes");
});

test("work waits, and is listed, while its rows are not read", async ({ app, page }) => {
  await app.add(wide("call.csv"), wide("talk.csv", { annotators: ["E", "F", "G"] }));
  await app.fitted(2);
  await app.goTo("#/conversation/1/20");
  await app.button("Reject").click();
  await app.goTo("#/files");
  await page.getByLabel("Part of A").selectOption("Is left out");
  await page.getByRole("button", { name: /^Remove call/ }).click();
  await app.fitted(1);
  await app.reload();
  await page.getByText("Work that waits").click();
  await expect(page.locator(".set-aside .change-entry span")).toHaveText(["A is not in the files: left out", "call is not in the files: 1 decision"]);
  await app.expectAccessible();
  await app.add(wide("call.csv"));
  await app.fitted(2);
  await expect(page.locator(".set-aside")).toBeHidden();
  await expect(page.getByLabel("Part of A")).toHaveValue("Is left out");
  expect(await ruled(app)).toEqual([["20", "0", ""]]);
});

test("a system's output that is added as such does not vote, and lengthens nothing", async ({ app, page }) => {
  await app.add(wide("call.csv"));
  await app.fitted(1);
  const before = (await app.download("Download boundaries")).text;
  await app.goTo("#/systems");
  const lines = Array.from({ length: 70 }, (_, at) => `call,grid,${at + 1},${Number(at % 7 === 6)}`);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), app.button("Add a system's output").click()]);
  await chooser.setFiles(file("grid.csv", ["conversation,annotator,utterance,label", ...lines].join("\n")));
  await expect(app.main).toContainText("The systems' scores");
  await expect(page.locator(".finding").first()).toContainText(/^Against the annotators, .*grid was/);
  await app.view("Overview");
  expect((await app.download("Download boundaries")).text).toBe(before);
});
