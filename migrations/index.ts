import { CreateBoards1798171200000 } from "./1798171200000-create-boards.js";
import { AddMovementRules1798200000000 } from "./1798200000000-add-movement-rules.js";
import { IndexBacklogByOwner1798200100000 } from "./1798200100000-index-backlog-by-owner.js";
import { MeasureLists1798300000000 } from "./1798300000000-measure-lists.js";
import { GuardFormats1798300100000 } from "./1798300100000-guard-formats.js";
import { AddMapOnly1798300200000 } from "./1798300200000-add-map-only.js";
import { CreatePlans1798300300000 } from "./1798300300000-create-plans.js";
import { AddLabels1798300400000 } from "./1798300400000-add-labels.js";
import { RecordRequests1798300500000 } from "./1798300500000-record-requests.js";

/** Add to the end. A released migration is never edited. */
export const MIGRATIONS = [
  CreateBoards1798171200000,
  AddMovementRules1798200000000,
  IndexBacklogByOwner1798200100000,
  MeasureLists1798300000000,
  GuardFormats1798300100000,
  AddMapOnly1798300200000,
  CreatePlans1798300300000,
  AddLabels1798300400000,
  RecordRequests1798300500000,
];
