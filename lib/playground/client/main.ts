import { refreshAnswers } from './answers.js';
import { setUpKey } from './api.js';
import { setUpBatch } from './batch.js';
import { setUpCaseForm } from './case-form.js';
import { clearVerdict, setUpVerdict } from './verdict.js';

setUpKey(refreshAnswers);
setUpVerdict();
setUpBatch();
setUpCaseForm(() => {
  clearVerdict();
  refreshAnswers();
});
