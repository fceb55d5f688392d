import { Piscina } from 'piscina';
import { createNormalizer, type Resources } from '../pipeline/resources.js';
import { type InputRecord, type Job, type Outcome, runBatch } from './batch.js';

const { resources, job } = Piscina.workerData as { resources: Resources; job: Job };
const normalizer = createNormalizer(resources);

export default function work(records: InputRecord[]): Outcome {
  return runBatch(normalizer, job, records);
}
