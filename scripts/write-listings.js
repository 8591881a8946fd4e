// Brings the code in the manual's pages up to date with the files that it comes from.
import { writeFileSync } from "node:fs";
import { withFreshListings } from "./listings/listings.js";
import { findDocs, inProject, readText } from "./pages/project.js";

for (const page of findDocs()) {
  const fresh = withFreshListings(inProject(page));
  if (fresh === readText(page)) continue;
  writeFileSync(inProject(page), fresh);
  console.log(`Rewrote ${page}`);
}
