"""The workbench: the explorer's page on a saved model, which it corrects."""
