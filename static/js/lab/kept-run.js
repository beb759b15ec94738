// Questions about a run that the server has already trained.

import { post } from "../api.js";

/**
 * Ask by the run's id, which spares sending a large table again. Once the server no longer keeps
 * the run, send `whole`, which holds its experiment.
 */
export async function askAboutRun(run, route, question, whole, options) {
  try {
    if (run.run) return await post(`${run.api}/runs/${run.run}/${route}`, question, options);
  } catch (error) {
    if (error.field !== "run") throw error;
  }
  return post(`${run.api}/${route}`, whole, options);
}
