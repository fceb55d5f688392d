<?xml version="1.0" encoding="UTF-8"?>
<!-- Made-up abstracts with made-up PMIDs, written as examples for genepin. They report no real study. -->
<PubmedArticleSet>
  <PubmedArticle>
    <MedlineCitation>
      <PMID Version="1">99000001</PMID>
      <Article>
        <ArticleTitle>Loss of <i>PTEN</i> sensitizes human breast cancer cells to inhibition of AKT1.</ArticleTitle>
        <Abstract>
          <AbstractText Label="BACKGROUND">Phosphatase and tensin homolog (PTEN) restrains growth signalling and is often lost in breast cancer.</AbstractText>
          <AbstractText Label="METHODS">We silenced PTEN in human breast cancer cell lines and measured apoptosis and reactive oxygen species (ROS).</AbstractText>
          <AbstractText Label="RESULTS">PTEN-deficient cells had more phosphorylated AKT1 and ERK1/2. Inhibiting AKT1 restored the expression of p53 and raised ROS.</AbstractText>
          <AbstractText Label="CONCLUSIONS">Tumours without PTEN depend on AKT1.</AbstractText>
        </Abstract>
      </Article>
    </MedlineCitation>
  </PubmedArticle>
  <PubmedArticle>
    <MedlineCitation>
      <PMID Version="1">99000002</PMID>
      <Article>
        <ArticleTitle>Tumor necrosis factor-&#x3b1; induces MMP-2 and -9 in synovial fibroblasts of patients with rheumatoid arthritis.</ArticleTitle>
        <Abstract>
          <AbstractText>Synovial fibroblasts from 24 patients were cultured with tumor necrosis factor-&#x3b1; (TNF-&#x3b1;) or interleukin-6 (IL-6). TNF-&#x3b1; raised the secretion of MMP-2 and -9 within a day, whereas IL-6 acted only through STAT3. Blocking both cytokines may protect cartilage.</AbstractText>
        </Abstract>
      </Article>
    </MedlineCitation>
  </PubmedArticle>
  <PubmedArticle>
    <MedlineCitation>
      <PMID Version="1">99000003</PMID>
      <Article>
        <ArticleTitle>BRAF<sup>V600E</sup> and <i>TERT</i> promoter mutations in papillary thyroid carcinoma.</ArticleTitle>
        <Abstract>
          <AbstractText>We sequenced 310 papillary thyroid carcinomas. BRAF<sup>V600E</sup> was present in half of the tumours, and mutations of the <i>TERT</i> promoter in a tenth. Patients with both had more recurrences. Mutations of <i>TP53</i> were rare, and confined to tumours with poorly differentiated areas.</AbstractText>
        </Abstract>
      </Article>
    </MedlineCitation>
  </PubmedArticle>
  <PubmedArticle>
    <MedlineCitation>
      <PMID Version="1">99000004</PMID>
      <Article>
        <ArticleTitle>Mice lacking <i>Sirt6</i> in the liver develop steatosis.</ArticleTitle>
        <Abstract>
          <AbstractText>We deleted <i>Sirt6</i> in mouse hepatocytes. The knockout mice stored more triglyceride than their wild-type littermates, and murine <i>Ppara</i> transcripts fell by half.</AbstractText>
        </Abstract>
      </Article>
    </MedlineCitation>
  </PubmedArticle>
  <PubmedArticle>
    <MedlineCitation>
      <PMID Version="1">99000005</PMID>
      <Article>
        <ArticleTitle>Exercise after stenting for coronary artery disease: a randomized trial.</ArticleTitle>
        <Abstract>
          <AbstractText>We assigned 180 adults with coronary artery disease (CAD) to supervised exercise or usual care. After a year, patients with CAD who exercised walked further and had a lower body mass index (BMI).</AbstractText>
        </Abstract>
      </Article>
    </MedlineCitation>
  </PubmedArticle>
</PubmedArticleSet>
