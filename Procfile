worker: python app.py run
