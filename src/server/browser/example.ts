/** Made up, and reports no real study. */
export const EXAMPLE = `Loss of PTEN sensitizes human breast cancer cells to inhibition of ERK1/2.

Phosphatase and tensin homolog (PTEN) restrains the PI3K family of kinases and is often lost in patients. We silenced PTEN in human breast cancer cell lines. The cells had more phosphorylated AKT1 and ERK1/2, and secreted MMP-2 and -9. Inhibiting MAP kinases restored p53, induced p21 and activated caspases, whereas tumor necrosis factor-α (TNF-α) had no effect.`;
