/** The same width as in the phone's style sheet. */
export const phone = matchMedia("(width < 48rem)");
