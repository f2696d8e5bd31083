// A form is posted only once, and only after the question in its button's data-confirm.

import { ignoreSecondClicks, onPageInUseAgain, targetOf } from "../dom.js";

/** Whether a POST is on its way. It is kept for the page, since polling replaces some forms every second. */
let isPosting = false;

/** @param {Element | null | undefined} form */
export const isPostForm = (form) => form?.getAttribute("method") === "post";

/** @param {SubmitEvent} event */
function guardSubmission(event) {
  const isPost = isPostForm(targetOf(event));
  if (isPost && isPosting) {
    event.preventDefault();
    return;
  }
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
  if (isPost && !event.defaultPrevented) isPosting = true;
}

/** @param {HTMLElement} target */
function changesSomething(target) {
  const button = target.closest("button");
  return button !== null && (isPostForm(button.form) || button.matches("#unsaved button"));
}

document.addEventListener("submit", guardSubmission);
ignoreSecondClicks(changesSomething);
onPageInUseAgain(() => {
  isPosting = false;
});
